#include "child_process.hpp"

#include <chrono>
#include <filesystem>
#include <random>
#include <thread>

#include "host/files.hpp"
#include "host/statistics.hpp"

#if defined(_WIN32)
#include <windows.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it
#endif

namespace debugging {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

// The child writes to files. Unlike a pipe, a file never fills up and makes it wait for us.
class OutputFiles {
public:
    OutputFiles() {
        do {
            folder_ = fs::temp_directory_path() /
                      ("opencl-course-" + std::to_string(std::random_device()()));
        } while (!fs::create_directory(folder_));
    }
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    fs::path output() const { return folder_ / "output"; }
    fs::path errors() const { return folder_ / "errors"; }

private:
    fs::path folder_;
};

#if defined(_WIN32)

// Windows passes one string, in which backslashes are special only before a quote.
std::wstring command_line(const Command& command) {
    std::wstring line;
    for (const std::string& word : command) {
        line += L'"';
        size_t backslashes = 0;
        for (const wchar_t letter : fs::u8path(word).wstring()) {
            if (letter == L'"') line.append(backslashes + 1, L'\\');
            backslashes = letter == L'\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, L'\\').append(L"\" ");
    }
    return line;
}

HANDLE inheritable_file(const fs::path& path) {
    SECURITY_ATTRIBUTES inherit{sizeof(inherit), nullptr, TRUE};
    return CreateFileW(path.c_str(), GENERIC_WRITE,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherit,
                       CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY, nullptr);
}

// The job takes in the child's own children too: on Windows, oclgrind stays as a launcher.
class Process {
public:
    Process(const Command& command, const OutputFiles& files)
        : job_(CreateJobObjectW(nullptr, nullptr)) {
        STARTUPINFOW startup{};
        startup.cb = sizeof(startup);
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdOutput = inheritable_file(files.output());
        startup.hStdError = inheritable_file(files.errors());
        SetErrorMode(SEM_NOGPFAULTERRORBOX);  // inherited: a crash opens no dialog
        PROCESS_INFORMATION child{};
        if (CreateProcessW(nullptr, command_line(command).data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED, nullptr, nullptr, &startup, &child)) {
            process_ = child.hProcess;
            AssignProcessToJobObject(job_, process_);
            ResumeThread(child.hThread);
            CloseHandle(child.hThread);
        }
        CloseHandle(startup.hStdOutput);
        CloseHandle(startup.hStdError);
    }
    ~Process() {
        TerminateJobObject(job_, 1);
        if (started()) {
            WaitForSingleObject(process_, 5000);
            CloseHandle(process_);
        }
        CloseHandle(job_);
    }

    bool started() const { return process_ != nullptr; }
    bool has_ended() { return WaitForSingleObject(process_, 0) == WAIT_OBJECT_0; }
    std::string crash() const {
        DWORD code = 0;
        GetExitCodeProcess(process_, &code);
        return code < 0xC0000000 ? "" : "crashed (exception " + std::to_string(code) + ")";
    }

private:
    HANDLE job_;
    HANDLE process_ = nullptr;
};

#else

std::vector<std::string> copy_environment() {
    std::vector<std::string> copy;
    for (char** entry = environ; *entry != nullptr; ++entry) copy.emplace_back(*entry);
    return copy;
}

// Copied before main. Some OpenCL loaders, CUDA's among them, cut OCL_ICD_FILENAMES short where it
// lies as they read it, and a child that inherited the remains would see only the first driver.
const std::vector<std::string> original_environment = copy_environment();

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1, nullptr);
    for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

class Process {
public:
    Process(Command command, const OutputFiles& files) {
        std::vector<std::string> environment = original_environment;
        posix_spawn_file_actions_t streams;
        posix_spawn_file_actions_init(&streams);
        const fs::path output = files.output();
        const fs::path errors = files.errors();
        posix_spawn_file_actions_addopen(&streams, 1, output.c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&streams, 2, errors.c_str(), O_WRONLY | O_CREAT, 0600);
        started_ = posix_spawnp(&id_, command[0].c_str(), &streams, nullptr,
                                c_strings(command).data(), c_strings(environment).data()) == 0;
        posix_spawn_file_actions_destroy(&streams);
    }
    ~Process() {
        if (!started_ || has_ended()) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    bool started() const { return started_; }
    bool has_ended() {
        ended_ = ended_ || waitpid(id_, &status_, WNOHANG) != 0;
        return ended_;
    }
    std::string crash() const {
        if (!WIFSIGNALED(status_)) return "";
        return "crashed (" + std::string(strsignal(WTERMSIG(status_))) + ")";
    }

private:
    pid_t id_ = 0;
    int status_ = 0;
    bool started_ = false;
    bool ended_ = false;
};

#endif

constexpr std::uintmax_t most_output_bytes = 8 << 20;

// Returns how the process died, or "" if it exited. Its destructor ends one that is still running.
std::string watch(Process& process, const OutputFiles& files, int limit_seconds) {
    const host::Stopwatch stopwatch;
    while (!process.has_ended()) {
        if (stopwatch.ms() > limit_seconds * 1000.0) {
            return "was stopped at the time limit of " + std::to_string(limit_seconds) + " s";
        }
        if (fs::file_size(files.output()) + fs::file_size(files.errors()) > most_output_bytes) {
            return "was stopped for printing more than 8 MiB";
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return process.crash();
}

}  // namespace

ChildRun run_child(const Command& command, int limit_seconds) {
    const OutputFiles files;
    ChildRun run;
    {
        Process process(command, files);
        if (!process.started()) return run;
        run.started = true;
        run.death = watch(process, files, limit_seconds);
    }
    run.output = host::read_file(files.output().u8string(), most_output_bytes);
    run.errors = host::read_file(files.errors().u8string(), most_output_bytes);
    return run;
}

}  // namespace debugging

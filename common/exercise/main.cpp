// Runs the cases of job.json in the current folder, and logs how far it came in events.jsonl.
// Standard output belongs to the student's printf, and the checker believes nothing on it.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cl_helper/launch.hpp"
#include "exercise/case.hpp"
#include "host/files.hpp"

namespace exercise {
namespace {

using Json = nlohmann::json;

void report(const Json& event) {
    std::ofstream("events.jsonl", std::ios::app)
        << event.dump(-1, ' ', true, Json::error_handler_t::replace) << '\n';
}

int report_error(const std::string& kind, const std::string& message) {
    report({{"event", "error"}, {"kind", kind}, {"message", message}});
    return 1;
}

clh::Range read_range(const Json& sides) {
    clh::Range range;
    for (const Json& side : sides) range.append(side.get<size_t>());
    return range;
}

Case read_case(const Job& job, const Json& given) {
    Case test;
    test.job = &job;
    given.at("folder").get_to(test.folder);
    for (const Json& argument : given.at("arguments")) {
        test.arguments[argument.at("name")] = {argument.at("kind"), argument.at("type"),
                                               argument.at("shape")};
    }
    for (const Json& launch : given.at("launches")) {
        test.launches.push_back({launch.at("kernel"), read_range(launch.at("items")),
                                 read_range(launch.at("group")), launch.at("arguments")});
    }
    return test;
}

void run_job(const Json& given) {
    const Job job{given.at("device"),  given.at("files"),   given.at("source"),
                  given.at("options"), given.at("defines"), given.at("repeats")};
    for (const Json& each : given.at("cases")) {
        Case test = read_case(job, each);
        run_case(test);
        report({{"event", "done"}, {"measures", test.measures}});
    }
}

int run_and_report() {
    try {
        run_job(nlohmann::json::parse(host::read_file("job.json")));
        return 0;
    } catch (const clh::BuildError& error) {
        return report_error("build", error.what());
    } catch (const clh::Error& error) {
        return report_error(clh::error_name(error.code()), error.what());
    } catch (const clh::Unsupported& error) {
        return report_error("unsupported", error.what());
    } catch (const NoDevice& error) {
        return report_error("device", error.what());
    } catch (const Failure& error) {
        return report_error("failure", error.what());
    } catch (const std::exception& error) {
        return report_error("exception", error.what());
    }
}

}  // namespace

void report_built() {
    report({{"event", "built"}});
}

}  // namespace exercise

int main() {
    if (!host::file_exists("job.json")) {
        std::cerr << "This program is a part of `make check`, which runs it for you.\n";
        return 2;
    }
    const int status = exercise::run_and_report();
    // Static OpenCL objects may outlive their driver, and a crash then would be blamed on the task.
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(status);
}

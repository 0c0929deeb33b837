#include "observe.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "child_process.hpp"

#if defined(__SANITIZE_ADDRESS__)
// Oclgrind preloads its library, and by default AddressSanitizer refuses to start behind another.
extern "C" const char* __asan_default_options() {
    return "verify_asan_link_order=0";
}
#endif

namespace debugging {
namespace {

using Kind = Observation::Kind;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
    Lines lines = host::split(text, "\r\n");
    lines.erase(std::remove(lines.begin(), lines.end(), ""), lines.end());
    return lines;
}

std::string first_lines(Lines lines, size_t most) {
    if (lines.size() > most) {
        const size_t more = lines.size() - most;
        lines.resize(most);
        lines.push_back("(and " + std::to_string(more) + " more lines)");
    }
    return host::join(lines, "\n");
}

// The child is this executable again, with --bare.
ChildRun run_variant(Lines command, int device_index, const Bug& bug, Variant variant,
                     const Watch& watch) {
    command.insert(command.end(),
                   {harness::executable_path(), "--json", "--step", bug.name, "--bare",
                    variant == Variant::broken ? "broken" : "fixed", "--device",
                    std::to_string(device_index), "--seed", std::to_string(watch.seed)});
    return run_child(command, watch.limit_seconds);
}

// Standard output holds the child's record, and whatever the kernel printed.
Observation read_outcome(const ChildRun& run, const std::string& place) {
    nlohmann::json record;
    Lines printed;
    for (const std::string& line : lines_of(run.output)) {
        // A kernel's last printf may lack its newline.
        const size_t start = std::min(line.find("{\"lesson\""), line.size());
        if (start > 0) printed.push_back("printf: " + line.substr(0, start));
        if (start < line.size()) record = nlohmann::json::parse(line.substr(start), nullptr, false);
    }

    Observation seen{Kind::faulty, place, ""};
    if (!run.death.empty() || !record.is_object()) {
        seen.report = "the process " + (run.death.empty() ? "ended with no result" : run.death) +
                      "\n" + first_lines(lines_of(run.errors), 3);
    } else if (record["status"] == "passed") {
        seen = {Kind::clean, place, "the right answer"};
    } else {
        if (record["status"] == "skipped") seen.kind = Kind::not_run;
        seen.report = first_lines(lines_of(record.value("reason", "")), 14);
    }
    seen.report = host::join(lines_of(seen.report + "\n" + first_lines(printed, 8)), "\n");
    return seen;
}

// A report is a headline followed by lines that start with a tab, and it repeats for every item.
// This keeps the first one's headline and the source lines that it quotes.
std::string first_oclgrind_report(const std::string& errors, const std::string& file) {
    const Lines lines = lines_of(errors);
    const auto is_detail = [](const std::string& line) { return line[0] == '\t'; };
    auto line = std::find_if(lines.begin(), lines.end(), is_detail);
    if (line == lines.end() || line == lines.begin()) return "";

    std::string report = line[-1].substr(0, line[-1].find(" address 0x"));
    const std::string at_line = "\tAt line ";
    for (; line != lines.end() && is_detail(*line); ++line) {
        if (line->rfind("\tOnly ", 0) == 0) report += "\n" + line->substr(1);
        if (line->rfind(at_line, 0) != 0 || line + 1 == lines.end()) continue;
        const std::string number = host::split(line->substr(at_line.size()), " ")[0];
        const std::string& source = line[1];
        const size_t indent = std::min(source.find_first_not_of(" \t"), source.size());
        report += "\n" + file + ":" + number + ": " + source.substr(indent);
    }
    return report;
}

}  // namespace

Observation observe_on(const clh::Device& device, const Bug& bug, Variant variant,
                       const Watch& watch) {
    std::vector<clh::Device> candidates = clh::all_devices();
    candidates.insert(candidates.begin(), device);
    for (const clh::Device& each : candidates) {
        if (!bug.may_run(variant, each)) continue;
        const std::string place = "On " + each.name + (each.id == device.id ? "" : ", for safety");
        return read_outcome(run_variant({}, each.index, bug, variant, watch), place);
    }
    return {Kind::not_run, "On " + device.name,
            "not run, since it could hang or damage a GPU's memory, and there is no CPU device"};
}

Observation observe_under_oclgrind(const Bug& bug, Variant variant, const Watch& watch) {
    const std::string place = "Under Oclgrind";
    const ChildRun run =
        run_variant({"oclgrind", "--data-races", "--max-errors", "10"}, 0, bug, variant, watch);
    if (!run.started) return {Kind::not_run, place, "not run, since oclgrind is not on PATH"};

    Observation seen = read_outcome(run, place);
    const std::string report = first_oclgrind_report(run.errors, bug.kernel_file(variant));
    if (report.empty()) {
        if (seen.kind == Kind::clean) seen.report += ", and nothing to report";
        return seen;
    }
    // For a bug that values alone can show, what they show belongs to the story.
    const bool add_values = seen.kind == Kind::faulty && bug.finder == Finder::any_device;
    return {Kind::faulty, place, report + (add_values ? "\n" + seen.report : "")};
}

}  // namespace debugging

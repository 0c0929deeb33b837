#include "settings.hpp"

namespace {

int number_in(const std::string& text, const std::string& flag, int least) {
    constexpr int most = 1'000'000;
    const std::optional<long long> value = host::parse_integer(text);
    if (value && *value >= least && *value <= most) return static_cast<int>(*value);
    throw host::InputError(flag + " takes whole numbers from " + std::to_string(least) + " to " +
                           std::to_string(most) + ", not '" + text + "'.");
}

Settings settings_of(const harness::Request& request) {
    Settings settings;
    const auto read = [&](const std::string& flag, int least, int& value) {
        if (request.has(flag)) value = number_in(request.get(flag), flag, least);
    };
    read("--timeout", 1, settings.timeout_seconds);
    read("--fail", 0, settings.fail);
    read("--stall", 0, settings.stall);
    if (request.has("--devices")) {
        for (const std::string& index : host::split(request.get("--devices"), ",")) {
            settings.devices.push_back(number_in(index, "--devices", 0));
        }
    }
    return settings;
}

}  // namespace

void add_flags(harness::Lesson& lesson, Settings& settings) {
    lesson.flags.insert(
        lesson.flags.end(),
        {{"--devices", "I,J,...", "The devices that share the work, by index; one may come twice"},
         {"--timeout", "SECONDS", "Give up if one block takes longer (default: 120)"},
         {"--fail", "WORKER", "Make this worker's first block end in an OpenCL error"},
         {"--stall", "WORKER", "Make this worker's first block never finish"}});
    lesson.load = [&settings, load_product = lesson.load](const harness::Request& request) {
        settings = settings_of(request);
        return load_product(request);
    };
}

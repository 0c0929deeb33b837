#include "harness/options.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "harness/process.hpp"
#include "host/error.hpp"
#include "host/text.hpp"

namespace harness {
namespace {

void declare_common(CLI::App& app, Options& options) {
    const auto repeatable = [&](const char* name, std::vector<std::string>& values,
                                const char* value_name, const char* help) {
        return app.add_option(name, values, help)
            ->type_name(value_name)
            ->allow_extra_args(false)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    };
    app.add_flag("--list", options.list, "List the steps and their parameters");
    app.add_flag("--list-devices", options.list_devices, "List the devices");
    repeatable("--step", options.steps, "NAME", "Run only this step (repeat it for several)");
    app.add_option("--device", options.device,
                   "An index, cpu, gpu, or part of a name (default: a GPU if there is one)")
        ->type_name("D");
    app.add_option("--repeat", options.repeat, "Timed runs after the warm-up (default: 5)")
        ->type_name("N");
    app.add_flag("--once", options.once,
                 "Run each step once, unchecked and untimed, for a profiler");
    app.add_option("--enough-ms", options.enough_ms,
                   "Stop repeating a step after this long, once it has two timed runs")
        ->type_name("MS");
    app.add_option("--warm-up-ms", options.warm_up_ms,
                   "Keep running a step for this long before its timed runs")
        ->type_name("MS");
    CLI::Option* local = repeatable("--local", options.locals, "X,Y",
                                    "The work-group shape (repeat it to compare shapes)");
    app.add_flag("--local-file", options.local_file,
                 "Time the shapes in input_local.dat and write output_local.dat")
        ->excludes(local);
    repeatable("--set", options.settings, "NAME=VALUE",
               "Set a step's parameter (NAME=1,2,4 compares values)");
    app.add_option("--seed", options.request.seed, "The seed of generated inputs (default: 1)")
        ->type_name("N");
    app.add_flag("--json", options.json, "Print one JSON object a line");
    app.add_option("--dump", options.dump, "Save each step's arrays as DIR/STEP/NAME.npy")
        ->type_name("DIR");
    app.add_option("--trace", options.trace, "Save a timeline, as JSON that Perfetto opens")
        ->type_name("FILE");
}

// CLI11 takes its arguments last first. It has no long flags with one dash, hence the rewriting.
std::vector<std::string> arguments_of(int argc, const char* const* argv) {
    std::vector<std::string> arguments = utf8_arguments(argc, argv);
    for (std::string& argument : arguments) {
        if (argument == "-cpu" || argument == "-gpu") argument.replace(0, 1, "--device=");
    }
    return {arguments.rbegin(), arguments.rend()};
}

void reject_leftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining();
    if (leftovers.empty()) return;
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
    const std::string given = leftovers.front().substr(0, leftovers.front().find('='));
    throw host::InputError("Unknown argument '" + given + "'." + host::suggestion(given, known) +
                           " --help lists the flags.");
}

}  // namespace

std::optional<Options> parse_options(const Lesson& lesson, int argc, const char* const* argv) {
    Options options;
    CLI::App app(lesson.title, lesson.name);
    app.allow_extras();
    app.allow_windows_style_options(false);
    // The last one wins, so ARGS= can override what a script passes.
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    declare_common(app, options);
    for (const Flag& flag : lesson.flags) {
        const auto store = [&](const std::string& value) {
            options.request.flags[flag.name] = value;
        };
        if (flag.print) {
            app.add_flag_callback(
                flag.name, [store] { store(""); }, flag.help);
            continue;
        }
        app.add_option_function<std::string>(flag.name, store, flag.help)
            ->type_name(flag.value_name);
    }
    if (!lesson.output_types.empty()) {
        app.add_option(
               "--output", options.output,
               "Save the result of one step (" + host::join(lesson.output_types, ", ") + ")")
            ->type_name("FILE");
    }
    try {
        app.parse(arguments_of(argc, argv));
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw host::InputError(std::string(error.what()) + ". --help lists the flags.");
    }
    reject_leftovers(app);
    if (options.repeat < 1) throw host::InputError("--repeat takes a number of runs, 1 or more.");
    if (options.enough_ms < 0) throw host::InputError("--enough-ms cannot be negative.");
    if (options.warm_up_ms < 0) throw host::InputError("--warm-up-ms cannot be negative.");
    options.request.steps = options.steps;
    return options;
}

}  // namespace harness

// How flags become runs, and runs become records.
#include <cstring>

#include <nlohmann/json.hpp>

#include "host/files.hpp"
#include "toy_lesson.hpp"

namespace {

// Two steps that run no kernel. "picky" refuses groups of over 8 items, as a real kernel may.
class Harness : public testing::Test {
protected:
    harness::Trial prepare(const harness::Setup& setup) {
        if (setup.step().name == "picky" && setup.local().items() > 8) {
            throw clh::GroupTooLarge("too many items", 8);
        }
        harness::Trial trial;
        trial.run = [this] {
            ++runs;
            return clh::Events();
        };
        trial.check = [this] { return verdict; };
        trial.save = [](const std::string& path) { host::write_file(path, "saved"); };
        return trial;
    }

    support::Printed run(const std::vector<const char*>& arguments) {
        const auto step = [this](const harness::Setup& setup) { return prepare(setup); };
        harness::Lesson lesson{"toy", "Toy", {}};
        lesson.steps = {{"plain", "", "", "", step, {4, 4}, {{"TILE", {8, 4, 16}}}},
                        {"picky", "plain", "", "", step, {4, 4}}};
        lesson.output_types = {".txt"};
        return support::run(lesson, arguments);
    }

    const support::ScratchFolder folder;
    harness::Verdict verdict;
    int runs = 0;
};

TEST_F(Harness, WarmsUpOnceThenRepeats) {
    EXPECT_EQ(run({"--step", "plain", "--repeat", "3"}).exit_code, 0);
    EXPECT_EQ(runs, 4);
}

TEST_F(Harness, ALongerWarmUpAddsRunsButNoSamples) {
    const support::Printed printed =
        run({"--json", "--step", "plain", "--repeat", "1", "--warm-up-ms", "50"});
    EXPECT_GT(runs, 2);
    EXPECT_EQ(nlohmann::json::parse(printed.out).at("samples_ms").size(), 1U);
}

TEST_F(Harness, DoesNotTimeAWrongStep) {
    verdict.failure = "wrong";
    EXPECT_EQ(run({"--step", "plain"}).exit_code, 1);
    EXPECT_EQ(runs, 1);
}

TEST_F(Harness, ShrinksADefaultGroupButSkipsAChosenOne) {
    EXPECT_HAS(run({"--json", "--step", "picky"}).out, R"("status":"passed","local":[4,2])");
    const support::Printed chosen = run({"--json", "--step", "picky", "--local", "4,4"});
    EXPECT_EQ(chosen.exit_code, 0);
    EXPECT_HAS(chosen.out, R"("status":"skipped","reason":"too many items")");
}

TEST_F(Harness, RunsEveryShapeWithEveryValueThatApplies) {
    const support::Printed printed =
        run({"--json", "--local", "2", "--local", "1,2", "--set", "TILE=4,16"});
    EXPECT_EQ(printed.lines(), 2 * 2 + 2);
    EXPECT_HAS(printed.out, R"("local":[2,1],"parameters":{"TILE":16})");
    EXPECT_HAS(run({"--json"}).out, R"("parameters":{"TILE":8})");
}

TEST_F(Harness, RefusesBadUsageBeforeAnyWork) {
    const std::vector<std::pair<std::vector<const char*>, std::string>> mistakes = {
        {{"--set", "TILE=5"}, "Choose from: 4, 8, 16."},
        {{"--set", "TILE"}, "NAME=VALUE"},
        {{"--set", "TILE=4", "--step", "picky"}, "Unknown parameter"},
        {{"--local", "0,4"}, "--local takes"},
        {{"--local", "1,1,1,1"}, "at most 3"},
        {{"--repeat", "many"}, "--repeat"},
        {{"--warm-up-ms", "-1"}, "cannot be negative"},
        {{"--step"}, "--step"},
        {{"stray"}, "Unknown argument 'stray'"},
        {{"--output", "x.txt"}, "needs one step"},
        {{"--output", "x.gif", "--step", "plain"}, "ends in .txt"},
        {{"--output", "nowhere/x.txt", "--step", "plain"}, "nowhere"},
        {{"--local-file", "--step", "plain"}, "input_local.dat"},
    };
    for (const auto& [arguments, words] : mistakes) {
        const support::Printed printed = run(arguments);
        EXPECT_EQ(printed.exit_code, 2) << words;
        EXPECT_HAS(printed.errors, words);
    }
    EXPECT_EQ(runs, 0);
}

TEST_F(Harness, SavesAnOutputOrSaysWhyNot) {
    EXPECT_HAS(run({"--step", "picky", "--local", "4,4", "--output", "x.txt"}).errors,
               "x.txt was not written");
    EXPECT_FALSE(host::file_exists("x.txt"));
    run({"--step", "picky", "--output", "x.txt"});
    EXPECT_EQ(host::read_file("x.txt"), "saved");
}

TEST_F(Harness, JsonStaysStrictWhateverAStepReports) {
    verdict = {"two\nlines \xFF", {{"error", std::nan("")}}};
    const support::Printed printed = run({"--json", "--step", "plain"});
    EXPECT_EQ(printed.lines(), 1);
    EXPECT_HAS(printed.out, "two\\nlines \xEF\xBF\xBD");
    EXPECT_HAS(printed.out, R"("error":null)");
}

TEST_F(Harness, LocalFileHasTwoDoublesAShapeAndNanWhereItCouldNotRun) {
    const std::uint32_t shapes[5][3] = {{4, 4, 1}, {2, 4, 1}, {0, 0, 0}, {1, 1, 2}, {~0U, ~0U, 1}};
    folder.write("input_local.dat", {reinterpret_cast<const char*>(shapes), sizeof(shapes)});
    EXPECT_EQ(run({"--step", "picky", "--local-file"}).exit_code, 0);

    double times[5][2];
    const std::string bytes = host::read_file("output_local.dat");
    ASSERT_EQ(bytes.size(), sizeof(times));
    std::memcpy(times, bytes.data(), sizeof(times));
    for (size_t i = 0; i < 5; ++i) {
        EXPECT_EQ(std::isnan(times[i][0]), i != 1) << i;
        EXPECT_EQ(std::isnan(times[i][1]), i != 1) << i;
    }
}

}  // namespace

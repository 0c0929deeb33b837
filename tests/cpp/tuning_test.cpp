#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "harness/harness.hpp"
#include "host/files.hpp"

namespace {

void set_tuning_path(const std::string& path) {
#if defined(_WIN32)
    _putenv_s("OPENCL_COURSE_TUNING", path.c_str());
#else
    setenv("OPENCL_COURSE_TUNING", path.c_str(), 1);
#endif
}

harness::Trial refuse_tile_4(const harness::Setup& setup) {
    if (setup.parameter("TILE") == 4) throw clh::Unsupported("no room for this tile");
    return {};
}

class Tuning : public testing::Test {
protected:
    void SetUp() override { set_tuning_path(path); }
    void TearDown() override {
        set_tuning_path("");
        std::filesystem::remove(path);
    }

    // A winner for 1000x1000 on this device, with `change` as a last field that overrides.
    std::string winner(const std::string& change = R"("ms": 1)") const {
        return R"({"lesson": "99_test", "device": ")" + runtime.device.name + R"(", "driver": ")" +
               runtime.device.driver +
               R"(", "size": "1000x1000", "variant": "3x3", "kernel_crc32": 0, "step": "tiled",
                  "local": [], "parameters": {"TILE": 2}, )" +
               change + "}";
    }

    void save(const std::string& winners) const {
        host::write_file(path, R"({"version": 1, "winners": [)" + winners + "]}");
    }

    // The TILE that `best` is told to use; the fallback has 1.
    long long tile(const std::string& size = "1000x1000", const std::string& variant = "3x3") {
        const harness::Loaded loaded{{}, size, variant};
        const harness::Setup setup(lesson, loaded, &runtime, {"best"});
        testing::internal::CaptureStderr();
        const harness::Choice choice = harness::tuned(setup, {"tiled", {}, {{"TILE", 1}}});
        report = testing::internal::GetCapturedStderr();
        return choice.parameters.at("TILE");
    }

    void expect_reported(const std::string& words) {
        const std::string before = host::read_file(path);
        EXPECT_EQ(tile(), 1) << words;
        EXPECT_NE(report.find(words), std::string::npos) << report;
        EXPECT_EQ(host::read_file(path), before);
    }

    const std::string path = testing::TempDir() + "tuning_test.json";
    const clh::Runtime runtime{clh::select_device()};
    const harness::Lesson lesson{
        "99_test",
        "",
        {{"tiled", "", "", "", refuse_tile_4, {}, {{"TILE", {1, 2, 3, 4}}}},
         {"edited", "", "", "kernels/matmul/float.cl", refuse_tile_4, {}, {{"TILE", {1, 2}}}},
         {"best", "", "", "", nullptr}}};
    std::string report;
};

TEST_F(Tuning, NoFileMeansTheFallbackInSilence) {
    EXPECT_EQ(tile(), 1);
    EXPECT_EQ(report, "");
}

TEST_F(Tuning, AWinnerServesOnlyLikeProblems) {
    save(winner());
    EXPECT_EQ(tile(), 2);
    EXPECT_EQ(tile("1400x700"), 2);
    EXPECT_EQ(tile("1000x100"), 1);
    EXPECT_EQ(tile("2000x2000"), 1);
    EXPECT_EQ(tile("1000x1000", "7x7"), 1);
    EXPECT_EQ(report, "");
    save(winner(R"("device": "another")") + "," + winner(R"("lesson": "98_other")"));
    EXPECT_EQ(tile(), 1);
}

TEST_F(Tuning, TheNearestWinnerOfThisDriverIsTaken) {
    save(winner(R"("size": "1100x1100", "driver": "old")") + "," + winner() + "," +
         winner(R"("size": "1300x1300", "parameters": {"TILE": 3})"));
    EXPECT_EQ(tile("1100x1100"), 2);
    EXPECT_EQ(tile("1250x1250"), 3);
}

TEST_F(Tuning, StaleWinnersAreReportedAndKept) {
    const std::map<std::string, std::string> reports = {
        {R"("driver": "0.0")", "driver 0.0"},
        {R"("step": "gone")", "Unknown step 'gone'"},
        {R"("step": "best")", "cannot pick itself"},
        {R"("step": "edited")", "float.cl has changed"},
        {R"("parameters": {"TILE": 9})", "does not take TILE=9"},
        {R"("parameters": {"TILE": 4})", "no room for this tile"},
    };
    for (const auto& [change, words] : reports) {
        save(winner(change));
        expect_reported(words);
    }
}

TEST_F(Tuning, DamagedAndNewerFilesAreReportedAndKept) {
    for (const char* text : {"", "[]", R"({"version": 1, "winn)", R"({"version": 1})"}) {
        host::write_file(path, text);
        expect_reported("damaged");
    }
    host::write_file(path, R"({"version": 2})");
    expect_reported("version 2");
}

}  // namespace

// The harness's checks, fed kernels that are wrong on purpose.
#include "toy_lesson.hpp"

namespace {

const std::vector<float> counting = {0, 1, 2, 3, 4};

support::Printed run_step(const harness::Step& step) {
    return support::run({"toy", "Toy", {step}}, {"--json", "--repeat", "2"});
}

void expect_wrong(const support::Printed& printed, const std::string& reason) {
    EXPECT_EQ(printed.exit_code, 1);
    EXPECT_HAS(printed.out, R"("status":"failed")");
    EXPECT_HAS(printed.out, reason);
    EXPECT_EQ(printed.out.find("ms\""), std::string::npos) << "a wrong result has no speed";
}

support::Printed run_body(const std::string& body) {
    return run_step(support::toy_step("step", body, counting));
}

TEST(Checks, ARightKernelPassesAndIsTimed) {
    const support::Printed printed = run_body("if (i < n) out[i] = i;");
    EXPECT_EQ(printed.exit_code, 0);
    EXPECT_HAS(printed.out, R"("status":"passed")");
    EXPECT_HAS(printed.out, R"("ms":)");
}

TEST(Checks, CatchANan) {
    expect_wrong(run_body("if (i < n) out[i] = i == 2 ? NAN : i;"), "[2]: got nan");
}

TEST(Checks, CatchAnUnwrittenElementWhoseRightValueIsZero) {
    expect_wrong(run_body("if (i > 0 && i < n) out[i] = i;"), "[0]: never written");
}

TEST(Checks, CatchAMissingGuard) {
    expect_wrong(run_body("out[i] = i;"), "past the end of the result, at index 5 of 5");
}

TEST(Checks, CatchAKernelThatAddsToItsOutput) {
    expect_wrong(run_body("if (i < n) out[i] += i;"), "5 of 5 elements are wrong");
}

TEST(Checks, CatchAnUnwrittenIntegerWhoseRightValueIsThePoison) {
    const std::vector<cl_uchar> expected = {host::poison<cl_uchar>()};
    expect_wrong(run_step(support::toy_step("step", "", expected)), "1 of 1 elements are wrong");
}

TEST(Checks, CatchAStepThatIsRightOnlyTheFirstTime) {
    harness::Step step = support::toy_step("step", "if (i < n) out[i] = i;", counting);
    step.prepare = [right = step.prepare](const harness::Setup& setup) {
        harness::Trial trial = right(setup);
        trial.run = [run = trial.run, calls = 0]() mutable {
            return calls++ == 0 ? run() : clh::Events();
        };
        return trial;
    };
    expect_wrong(run_step(step), "never written");
}

TEST(Checks, ACompileErrorExitsWith3AndLaterStepsStillRun) {
    const support::Printed printed =
        support::run({"toy",
                      "Toy",
                      {support::toy_step("broken", "nonsense;", counting),
                       support::toy_step("right", "if (i < n) out[i] = i;", counting)}});
    EXPECT_EQ(printed.exit_code, 3);
    EXPECT_HAS(printed.out, "toy.cl did not compile");
    EXPECT_HAS(printed.out, "1 passed, 1 failed, 0 skipped");
}

}  // namespace

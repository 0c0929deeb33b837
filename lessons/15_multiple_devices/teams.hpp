// Which devices share the work.
#pragma once

#include "settings.hpp"

struct Team {
    std::vector<clh::Device> devices;
    // Sub-devices are reference counted, unlike the devices that a platform lists.
    std::vector<clh::Handle<cl_device_id, clRetainDevice, clReleaseDevice>> owned{};
};

using Recruit = Team (*)(const harness::Setup&, const Settings&);

// The device that --device chooses.
Team one_device(const harness::Setup& setup, const Settings& settings);
// That device and the others of its platform, or those of --devices.
Team one_platform(const harness::Setup& setup, const Settings& settings);
// That device and all others, or those of --devices.
Team all_platforms(const harness::Setup& setup, const Settings& settings);
// That device, cut into PARTS equal parts.
Team sub_devices(const harness::Setup& setup, const Settings& settings);

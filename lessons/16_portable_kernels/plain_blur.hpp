#pragma once

// The step `blur` as one would write it with no framework, for one plane of floats.
void plain_blur(const float* source, float* target, int width, int height, int radius);

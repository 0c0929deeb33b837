// Numbers the tiles of C down bands of `band_height` tiles, not along whole rows. The groups that
// run at the same time then cover a squarish patch, and share their operands in the level-2 cache.

int2 tile_in_bands(int number, int across, int down, int band_height) {
    const int top = number / (band_height * across) * band_height;
    const int place = number % (band_height * across);
    const int height = min(band_height, down - top);
    return (int2)(place / height, top + place % height);
}

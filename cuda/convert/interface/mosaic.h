/*
 * This file is part of FFmpeg.
 *
 * FFmpeg is free software; you can redistribute it and/or
 * modify it under the terms of the GNU Lesser General Public
 * License as published by the Free Software Foundation; either
 * version 2.1 of the License, or (at your option) any later version.
 *
 * FFmpeg is distributed in the hope that it will be useful,
 * but WITHOUT ANY WARRANTY; without even the implied warranty of
 * MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the GNU
 * Lesser General Public License for more details.
 *
 * You should have received a copy of the GNU Lesser General Public
 * License along with FFmpeg; if not, write to the Free Software
 * Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301 USA
 */

/**
 * @file
 * What the host and the kernels agree on about Bayer input, whose one plane is a mosaic.
 */

#ifndef CUDA_CONVERT_INTERFACE_MOSAIC_H
#define CUDA_CONVERT_INTERFACE_MOSAIC_H

enum ConvertDemosaic {
    CONVERT_DEMOSAIC_NONE,
    CONVERT_DEMOSAIC_MALVAR,
    CONVERT_DEMOSAIC_BILINEAR,
};

typedef struct ConvertMosaicSpec {
    int demosaic;     ///< enum ConvertDemosaic
    int red_x, red_y; ///< where red lies in the 2x2 sites at the crop's corner
    int balances;     ///< ConvertMosaicLevels are applied
    int clips;        ///< R, G and B are clipped to 0..1
} ConvertMosaicSpec;

/** Balanced levels are 2^this times too small, so that their gain fits a float. */
#define CONVERT_MOSAIC_HEADROOM 32

/** For each colour, from a subnormal sample to its level. See CONVERT_SUBNORMAL_SCALE. */
typedef struct ConvertMosaicLevels {
    float gain[3], offset[3];
} ConvertMosaicLevels;

/** Sites around the crop are read too, as far as the frame has them. */
typedef struct ConvertMosaicFrame {
    int crop_x, crop_y;
    int last_x, last_y;
} ConvertMosaicFrame;

#endif /* CUDA_CONVERT_INTERFACE_MOSAIC_H */

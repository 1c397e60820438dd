# Describes the recording of a rotating disk in PyMUST's examples (D. Garcia, G. Bernardino) to the beamform sample.
elements: 128
pitch_mm: 0.298
samples: 334
sampling_rate_mhz: 6.6666666667
frequency_mhz: 5
x_mm: [-12.5, 12.5]
z_mm: [10, 35]

# The rest are optional.
frames: 32             # 1
start_time_us: 9.95    # 0, the moment when a wave's front passes the centre of the array
sound_speed_m_s: 1480  # 1540
bandwidth_mhz: 1.5     # the widest that the sampling rate allows
angles_deg: [0]        # of the plane waves in each frame
innermost: samples     # or elements
f_number: 1            # 0 for the whole array
taper: 0               # of the receive window: 1 is Hann's

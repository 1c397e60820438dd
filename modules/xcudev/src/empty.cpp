// OpenCV's build has no modules of headers alone.

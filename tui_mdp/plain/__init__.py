"""Line mode: the same runs as the app, as plain lines of text."""

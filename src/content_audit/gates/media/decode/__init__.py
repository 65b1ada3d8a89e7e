"""Everything that runs ffmpeg or looks at pixels. The commit path never imports it."""

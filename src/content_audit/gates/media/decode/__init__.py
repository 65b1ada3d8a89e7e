"""Everything that runs ffmpeg. The commit path never imports it."""

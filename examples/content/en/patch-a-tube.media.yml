transcript: patch-a-tube.srt
marks: {hook: 0}

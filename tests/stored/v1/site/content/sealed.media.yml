version: 1
video: sealed.mp4
marks: {hook: 1}

video: visual-gap.mp4   # not in git
novelty: [["0:10", "0:20"], ["1:05", "1:12"], ["3:40", "3:50"]]

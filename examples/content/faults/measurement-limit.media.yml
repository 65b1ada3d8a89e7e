marks: {hook: 9}   # after the greeting and the logo

# Every stage writes atomically or resumes, so an interrupted job is simply run again.
rerun-incomplete: true

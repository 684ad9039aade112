current-context: found-upward

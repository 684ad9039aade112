wdith: 100

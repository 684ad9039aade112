module github.com/colvet/colvet/colvettest

go 1.20

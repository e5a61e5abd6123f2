// Pins the apidiff that compares the exported API with its record.
module github.com/lintel/lintel/tools/apidiff

go 1.26

require (
	golang.org/x/exp v0.0.0-20260410095643-746e56fc9e2f
	golang.org/x/mod v0.35.0 // indirect
	golang.org/x/sync v0.20.0 // indirect
	golang.org/x/tools v0.44.0
)

name: shell
summary: A shell script that shows what it is given
description: A fixture for the stories about the command line and the sandbox.
assumes: [k8s-api]
provides:
  greeting: greeting
resources:
  note:
    type: file
    filename: note.txt

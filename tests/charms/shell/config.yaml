options:
  message:
    type: string
    default: hello
    description: The status message.
  port:
    type: int
    description: A port to open.

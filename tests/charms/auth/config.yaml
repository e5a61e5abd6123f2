options:
  ready:
    type: boolean
    default: true
    description: Whether to publish the decision service.

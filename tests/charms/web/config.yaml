options:
  dialect:
    type: string
    default: v2
    description: v2 for Traefik's dialect, or kubeflow.
  prefix:
    type: string
    default: ""
    description: The path to match, for kubeflow. Empty means /<application>/.
  rewrite:
    type: string
    default: ""
    description: What replaces the prefix, for kubeflow.
  strip-prefix:
    type: boolean
    default: false
    description: Whether the gateway removes the prefix, for v2.
  scheme:
    type: string
    default: http
    description: How the gateway reaches the workload, for v2.

package conformance

const (
	// noBackend is Traefik's answer for a rule that has none. Gateway API asks for 500.
	noBackend = "503"

	noAuth  = "cannot check auth; make .* public"
	noPlain = "cannot match Kubeflow's plain prefixes"
	noSSH   = "^class traefik cannot carry TCP.*; remove listener ssh$"
)

// difference is how a case comes out on gateway-api.
type difference struct {
	// cannot holds a pattern for each problem.
	cannot []string
	// instead holds the outcomes that follow from Gateway API itself, and traefik those in which that controller departs from it.
	instead, traefik outcomes
}

var onGatewayAPI = map[string]difference{
	"Kubeflow's ten routes": {
		cannot:  times(9, noPlain),
		instead: outcomes{"*": noBackend, "/notebook-x": "dashboard /notebook-x", "/ml_metadata.Store/Get": "dashboard /ml_metadata.Store/Get"},
	},
	"segments, plain prefixes and precedence": {
		cannot: []string{noPlain}, instead: outcomes{"/plain2/x": "404"},
		// A longer prefix beats a host.
		traefik: outcomes{
			"DOCS.example.com:8080/app": "a /app", "docs.example.com./app": "a /app", "docs.example.com/app/deep": "b /app/deep",
			"docs.example.com/a/prefix/longer/than/the/host/is": "b /a/prefix/longer/than/the/host/is",
		},
	},
	"rewrites and stripped prefixes": {
		cannot: []string{noPlain}, instead: outcomes{"/pub.css": "404", "/pub../private": "404", "/p%75b%2e%2e%2fprivate": "404"},
	},
	"dot segments": {instead: outcomes{"/app/..%2fprivate": "a /app/..%2Fprivate", "/app/..;x/private": "a /app/..;x/private"}},
	"a route that the cluster would refuse costs the others nothing": {cannot: []string{noPlain}, instead: outcomes{longPath + "c": noBackend}},
	// The port is that of the controller's Service.
	"TLS and the redirect": {instead: outcomes{
		"/x?y=1": "to https://gateway.test:8443/x?y=1", "gateway.test:80/x": "to https://gateway.test:8443/x", "gateway.test:8000/x": "to https://gateway.test:8443/x",
	}},
	"TLS under the host of a route": {traefik: outcomes{"https /app/x": "b /app/x"}},
	"TLS that ends at a balancer":   {instead: outcomes{"*": "a /x", "plain-https /x": "404"}},
	"forward-auth":                  {cannot: []string{noAuth, noSSH}, instead: nothing(noBackend)},
	"forward-auth over TLS":         {cannot: []string{noAuth}, instead: outcomes{"*": noBackend}},
	"ingress-auth":                  {cannot: []string{noAuth, noSSH}, instead: nothing(noBackend)},
	"public routes beside guarded ones": {
		cannot: []string{noAuth, noAuth, "cannot open only part of a Service; change the policy of routes item 1"},
		instead: outcomes{
			"*": noBackend, "/open/x|Cookie: user=ada|kubeflow_userid: eve": "b /open/x", "/oauth2/callback|Cookie: user=curious": "auth /oauth2/callback",
		},
	},
	"ranges of routes":                  {cannot: times(2, "cannot filter sources; change the policy"), instead: outcomes{"*": noBackend, "/x": "a /x"}},
	"ranges under auth":                 {cannot: times(4, "cannot (filter sources|check auth)"), instead: outcomes{"*": noBackend}},
	"a rate limit and response headers": {cannot: []string{"cannot limit rates"}, instead: outcomes{"/limited": noBackend}},
	"wildcards and exact paths":         {instead: outcomes{"x.y.team.test/y": "a /y"}},
	"units and ports of relations": {
		cannot:  []string{"cannot add a relation's HTTP ports; change c", "^class traefik cannot carry TCP.*; change echo/0"},
		instead: outcomes{"port-7000": silence, "port-4318 /x": silence, "port-4318 /a/..%2fb": silence},
	},
	"units and ports of relations, under auth": {
		cannot: times(3, "cannot check auth"), instead: outcomes{"*": silence, "/shop-b-0/x": noBackend, "/api": noBackend},
	},
	"TCP and UDP": {
		cannot:  []string{"^class traefik cannot carry TCP.* db", "^class traefik cannot carry UDP.* dns"},
		instead: outcomes{"db": silence, "dns": silence},
	},
	"egress":                                 {cannot: []string{"egress.*backend=istio"}},
	"egress with source-ranges":              {cannot: []string{"cannot filter sources", "egress.*backend=istio"}},
	"source-ranges":                          {cannot: []string{"cannot filter sources"}, instead: outcomes{"/x": noBackend}},
	"NodePort, and the members' health port": {instead: outcomes{"health /healthz/ready": silence}},
	"ClusterIP, on another port":             {cannot: []string{"^listener http cannot have port 8443; .* such as 8000$"}, instead: outcomes{"/x": "404"}},
}

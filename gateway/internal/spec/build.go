package spec

import "github.com/lintel/lintel/status"

// The reasons of this package's problems, besides the framework's.
const (
	InvalidRelation    status.Reason = "InvalidRelation"
	IncompleteRelation status.Reason = "IncompleteRelation"
	Unsupported        status.Reason = "Unsupported"
	Closed             status.Reason = "AuthClosed"
)

// Problems is what is wrong with the inputs. An error is a [status.Error], unless a read failed.
type Problems struct {
	Options []error
	// Closed says why the Config refuses everyone, if it does.
	Closed []status.Status
	// Routes is about routes, listeners and the relations behind them.
	Routes []error
}

// Build decides what the gateway is to be. One bad input is named among the
// problems, and neither drops traffic nor holds up a change to another.
func Build(in Inputs, last LastGood) (Config, LastGood, Problems) {
	var problems Problems
	claims := in.ingressClaims(last.Routes, &problems)

	options := resolveOptions(in, last.Options)
	options.protectRoutes(claims)
	problems.Options = options.problems
	c := Config{
		App: in.App, Namespace: in.Namespace, Options: options.Options, Can: options.backend(),
		Listeners: options.ConfiguredListeners, missing: options.missing(),
	}
	if c.Listeners == nil {
		c.Listeners = defaultListeners // nothing is rendered from them, but they carry the access
	}

	auth := decideAuth(in, c, last.Auth, &problems)
	if auth.undecided {
		c.missing |= ForRoutes
	}
	next := LastGood{Options: options.inForce, Auth: auth.state}
	c.Routes, next.Routes = admitRoutes(in.Scope, c, claims, &problems)
	c.Policy = newPolicy(c.Options, auth.asked)
	c = c.WithAccess(auth.state.access())
	closeLoopingListeners(c, &problems)
	return fit(c, in.Backends, &problems), next, problems
}

func (p *Problems) addRoute(problem status.Status) { p.Routes = append(p.Routes, problem.Err()) }

func (p *Problems) addClosed(cause status.Status) { p.Closed = append(p.Closed, cause.Because(Closed)) }

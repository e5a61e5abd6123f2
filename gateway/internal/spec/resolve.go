package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/status"
)

// resolved is the options in force: each as it is configured, or else its last good value.
type resolved struct {
	Options
	scope Scope
	// inForce has no text for an option that has no usable value.
	inForce, lastGood map[string]string
	lastUnreadable    bool
	outcome           Outcome
	// closed says why everyone is to be refused. It is active if they are not.
	closed status.Status
	// policiesRefused means that the last good policies stand in for ones that may be meant to restrict more.
	policiesRefused bool
}

func resolveOptions(in Inputs, last LastGood) resolved {
	r := resolved{scope: in.Scope, inForce: map[string]string{}, lastGood: withLaterOptions(last.Options), lastUnreadable: last.Unreadable}
	r.hasProvider = in.HasCertificateProvider
	if in.OptionsErr != nil {
		r.outcome.Add(fmt.Errorf("cannot read the options: %w", in.OptionsErr))
	}
	for _, opt := range options {
		if in.OptionsErr != nil {
			r.revert(opt.name)
		} else if err := r.take(opt, in.Options[opt.name]); err != nil {
			r.refuse(opt.name, err)
		}
	}
	r.AddressTimeout = cmp.Or(r.AddressTimeout, defaultTimeout)
	cannotFilter := len(r.SourceRanges) > 0 && r.ServiceType != corev1.ServiceTypeLoadBalancer
	if r.backend().OwnProxy {
		r.checkSourceRanges(in.Options)
	} else if cannotFilter && len(r.lastGood) > 0 {
		r.revert("gateway_service_type") // it has no effect now, but must not be the last good type when a proxy comes back
	}
	r.checkAnnotations()
	r.outcome.Report(r.checkExternalURL())
	return r
}

// laterOptions are those that the first release did not have.
var laterOptions = []string{"external-url", "trusted-proxies", "resources", "image-pull-secrets", "drain-timeout", "read-timeout", "access-log", "auth-scope", policiesOption}

// withLaterOptions gives each option that an earlier release's record lacks its default as the last good value.
func withLaterOptions(lastGood map[string]string) map[string]string {
	if len(lastGood) == 0 || slices.ContainsFunc(laterOptions, func(name string) bool { return lookUp(lastGood, name) != nil }) {
		return lastGood
	}
	completed := maps.Clone(lastGood)
	for _, name := range laterOptions {
		completed[name] = ""
	}
	return completed
}

// take puts a text in force, if it is valid.
func (r *resolved) take(opt option, text string) error {
	if len(text) > MaxOptionBytes {
		return fmt.Errorf("it is over the limit of %d KiB; shorten it", MaxOptionBytes>>10)
	}
	if err := opt.parse(&r.Options, trim(text), r.scope); err != nil {
		if fileName.MatchString(text) {
			return fmt.Errorf("%s is a file's name; put @ before it to pass the content", quote(text))
		}
		return err
	}
	r.inForce[opt.name] = text
	r.useExternalURL()
	return nil
}

var fileName = regexp.MustCompile(`^[\w./~-]+\.(ya?ml|json)$`)

// refuse names an option as invalid, and reverts it.
func (r *resolved) refuse(name string, cause error) {
	problem := status.Blocked(fmt.Sprintf("invalid %s: %v", name, cause)).Because(status.InvalidConfig)
	if r.revert(name); name == policiesOption && !r.hasValues(name) && !r.lastUnreadable {
		r.closed = problem // it may be meant to keep someone out
	} else {
		r.outcome.Report(problem)
	}
	if name == policiesOption && r.hasValues(name) {
		r.holdBackNewAccess()
	}
}

// holdBackNewAccess reverts the options that could serve what the refused policies were meant to restrict.
func (r *resolved) holdBackNewAccess() {
	r.policiesRefused = true
	names := []string{"routes"}
	if r.ListedOnly {
		names = append(names, "auth-scope")
	}
	for _, name := range names {
		if r.hasValues(name) && r.changed(name) && lookUp(r.lastGood, name) != nil {
			r.revert(name)
			r.outcome.Report(status.Blocked(name + " keeps its last value until route-policies is valid").Because(status.InvalidConfig))
		}
	}
}

// revert gives an option its last good value, or else none.
func (r *resolved) revert(name string) {
	if text := lookUp(r.lastGood, name); text == nil || r.take(optionNamed(name), *text) != nil {
		r.unset(name)
	}
}

// unset leaves an option with no usable value.
func (r *resolved) unset(name string) {
	delete(r.inForce, name)
	optionNamed(name).clear(&r.Options)
	r.useExternalURL()
}

func optionNamed(name string) option {
	return options[slices.IndexFunc(options, func(o option) bool { return o.name == name })]
}

func (r *resolved) changed(name string) bool {
	last := lookUp(r.lastGood, name)
	return last == nil || *last != r.inForce[name]
}

// backend returns the capabilities of the one in force, or else of the default.
func (r *resolved) backend() Capabilities {
	return r.scope.Backends[max(0, slices.IndexFunc(r.scope.Backends, func(can Capabilities) bool { return can.Name == r.Backend }))]
}

// hasValues reports whether each of the options has a usable one.
func (r *resolved) hasValues(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return lookUp(r.inForce, name) == nil })
}

// missing returns the parts that need an option which has no usable value.
func (r *resolved) missing() (parts Part) {
	can := r.backend()
	for _, opt := range options {
		if !r.hasValues(opt.name) && opt.usedBy(can) {
			parts |= opt.neededFor
		}
	}
	if !can.OwnProxy && parts&ForService != 0 {
		parts |= ForRoutes // with no Service, the routes themselves are the way in
	}
	return parts
}

// checkSourceRanges refuses ranges on a Service that cannot apply them.
func (r *resolved) checkSourceRanges(configured map[string]string) {
	// A typo in the ranges must not expose a Service that they were meant to filter.
	if r.inForce["source-ranges"] != configured["source-ranges"] && r.ServiceType != corev1.ServiceTypeClusterIP {
		r.revert("gateway_service_type")
	}
	if len(r.SourceRanges) == 0 || r.ServiceType == "" || r.ServiceType == corev1.ServiceTypeLoadBalancer {
		return
	}
	refused := r.ServiceType
	r.revert("gateway_service_type")
	if r.ServiceType != corev1.ServiceTypeLoadBalancer { // one that stays a LoadBalancer takes the ranges
		r.revert("source-ranges")
	}
	state := ""
	if r.ServiceType == corev1.ServiceTypeNodePort && len(r.SourceRanges) == 0 {
		state = ", which is still open"
	}
	r.outcome.Report(status.Blocked(fmt.Sprintf("source-ranges cannot filter a %s Service%s; reset source-ranges, or use LoadBalancer", refused, state)).Because(status.InvalidConfig))
}

// protectRoutes refuses a change to an option that would take away a route which is serving.
func (r *resolved) protectRoutes(claims []claim) {
	const name = "gateway-service-name"
	if lookUp(r.lastGood, name) != nil && r.changed(name) && r.nameIsATarget(claims) {
		r.refuse(name, errors.New("a route or listener leads to that Service; choose another name"))
	}
	if lookUp(r.lastGood, "listeners") != nil && r.changed("listeners") {
		if err := checkListenersLeave(r.ConfiguredListeners, claims); err != nil {
			r.refuse("listeners", err)
		}
	}
	for _, name := range []string{"routes", "listeners", "routing-mode", "external-hostname", "external-url", policiesOption, "trusted-proxies"} {
		if !r.changed(name) {
			continue
		}
		with := r.usage(claims)
		if with.check() == nil {
			return
		}
		trial := *r
		trial.inForce = maps.Clone(r.inForce)
		trial.revert(name)
		if without := trial.usage(claims); without.bytes < with.bytes || without.routes < with.routes {
			r.refuse(name, with.check())
		}
	}
}

func (r *resolved) usage(claims []claim) usage {
	u := r.scope.usageOfOptions(r.Options)
	for _, c := range claims {
		u = u.plus(r.scope.usageOfServing(r.Options, c))
	}
	return u
}

func (r *resolved) nameIsATarget(claims []claim) bool {
	c := Config{Namespace: r.scope.Namespace, Options: r.Options, Can: r.backend()}
	return slices.ContainsFunc(r.ConfiguredRoutes, func(r Route) bool { return c.checkLoop(r) != nil }) ||
		slices.ContainsFunc(r.ConfiguredListeners, c.listenerLoops) ||
		slices.ContainsFunc(claims, func(claim claim) bool { return c.checkLoops(claim.last) != nil })
}

// trim drops what editors leave around a value. It keeps the indentation of the
// first line of several, which matters to YAML.
func trim(text string) string {
	text = strings.TrimRight(strings.TrimPrefix(text, "\ufeff"), " \t\r\n")
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") {
		return line
	}
	return text
}

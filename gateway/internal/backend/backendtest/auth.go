package backendtest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// GuardBy returns the guard of a forward-auth service that sets these headers.
func GuardBy(t *testing.T, scheme string, port int, headers ...string) spec.Guard {
	t.Helper()
	check, err := Site.ForwardAuth(forwardauth.Provider{Address: fmt.Sprintf("%s://auth.iam.svc.cluster.local:%d/check", scheme, port), Headers: headers})
	require.NoError(t, err)
	return spec.Guard{Check: check}
}

// Decide is an auth service that goes by the cookie.
func Decide(w http.ResponseWriter, r *http.Request) {
	switch r.Header.Get("Cookie") {
	case "user=ada":
		w.Header().Set("Kubeflow-Userid", "ada")
	case "user=guest":
	case "user=crash":
		panic(http.ErrAbortHandler)
	case "user=curious":
		w.Header().Set("Content-Type", SeenType)
		w.WriteHeader(http.StatusForbidden)
		Echo("auth")(w, r)
	default:
		w.Header().Set("Location", "/login?next=1")
		w.WriteHeader(http.StatusFound)
	}
}

// Identity returns the headers that a server which reads _ as - would take for the name.
func Identity(header http.Header, name string) (values []string) {
	for key := range header {
		if strings.EqualFold(strings.ReplaceAll(key, "_", "-"), name) {
			values = append(values, header[key]...)
		}
	}
	return values
}

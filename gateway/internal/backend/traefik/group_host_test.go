package traefik

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Traefik's Host matcher folds case as Unicode does, for which the long s is an s.
func TestAGroupTakesEverySpellingOfItsHosts(t *testing.T) {
	t.Parallel()
	port := backendtest.Upstream(t, "web")
	routes := fmt.Sprintf("- {prefix: /, service: web, port: %d}\n", port)
	for i := range minGrouped {
		routes += fmt.Sprintf("- {host: s%d.test, service: web, port: %d}\n", i, port)
	}
	in := newInput(t, map[string]string{"routes": routes})
	in.Routes[slices.IndexFunc(in.Routes, func(r spec.Route) bool { return r.Host == "s7.test" })].Err = errors.New("closed")

	conn := serve(t, in).dial(t, "tcp", spec.HTTPPodPort)
	fmt.Fprint(conn, "GET http://\u017f7.test/ HTTP/1.1\r\nHost: other.test\r\n\r\n")
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode, "as it is without groups")
}

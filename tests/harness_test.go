package tests

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
)

func TestFetch(t *testing.T) {
	t.Parallel()
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusFound)
		fmt.Fprintln(w, r.Host, r.RequestURI)
	})
	plain, secure := httptest.NewUnstartedServer(handler), httptest.NewTLSServer(handler)
	plain.Config.Protocols = new(http.Protocols)
	plain.Config.Protocols.SetHTTP1(true)
	plain.Config.Protocols.SetUnencryptedHTTP2(true)
	plain.Start()
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)

	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/fetch.txtar"},
		Cmds:  commands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PLAIN", plain.URL)
			env.Setenv("SECURE", secure.URL)
			ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})
			return os.WriteFile(filepath.Join(env.WorkDir, "ca.pem"), ca, 0o600)
		},
	})
}

func TestFetchResolvesToLoopbackOnly(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"192.0.2.1", "unmapped.test", "mapped.test"} {
		_, err := loopbackFor(host, []string{"mapped.test:192.0.2.1"})
		assert.ErrorContains(t, err, "give a loopback address", host)
	}
}

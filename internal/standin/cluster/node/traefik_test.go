package node

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConfineTraefik(t *testing.T) {
	t.Parallel()
	const (
		web      = "--entrypoints.web.address=:80 "
		confined = "--entrypoints.web.address=127.1.2.3:80 "
		quiet    = "--global.checknewversion=false --global.sendanonymoususage=false"
	)
	tests := map[string]struct{ args, want, err string }{
		"every address, UDP":    {args: "--entryPoints.u.address=[::]:53/udp", want: "--entryPoints.u.address=127.1.2.3:53/udp " + quiet},
		"version check":         {args: web + "--global.checkNewVersion=true", want: confined + quiet},
		"implied entry point":   {args: web + "--ping", want: confined + "--ping --entrypoints.traefik.address=127.1.2.3:8080 " + quiet},
		"ping routed elsewhere": {args: web + "--ping.manualrouting=true", want: confined + "--ping.manualrouting=true " + quiet},
		"no entry point":        {args: "--ping", err: "no entry point"},
		"no address":            {args: web + "--entrypoints.other.asdefault=true", err: `"other" with no address`},
		"static file":           {args: web + "--configFile=/etc/traefik.yaml", err: "configure it with flags"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := confineTraefik(strings.Fields(tt.args), netip.MustParseAddr("127.1.2.3"))
			if tt.err != "" {
				require.ErrorContains(t, err, tt.err)
			} else {
				require.NoError(t, err)
			}
			assert.Equal(t, tt.want, strings.Join(got, " "))
		})
	}
}

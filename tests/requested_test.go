package tests

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdRequested prints, a line each, the names in every signing request that a
// fake certificate provider can see.
func cmdRequested(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 1, "requested APP")
	needSandbox(ts, "requested")
	out, err := storyOf(ts).run(lintelPath(), "sandbox", "databag", args[0], "certificates", "--remote")
	ts.Check(err)
	var remote struct{ Units map[string]map[string]string }
	ts.Check(json.Unmarshal([]byte(out), &remote))
	for _, bag := range remote.Units {
		var requests []struct {
			CSR string `json:"certificate_signing_request"`
		}
		if text := bag["certificate_signing_requests"]; text != "" {
			ts.Check(json.Unmarshal([]byte(text), &requests))
		}
		for _, request := range requests {
			block, _ := pem.Decode([]byte(request.CSR))
			if block == nil {
				ts.Fatalf("the request is not PEM: %q", request.CSR)
			}
			csr, err := x509.ParseCertificateRequest(block.Bytes)
			ts.Check(err)
			for _, name := range csr.DNSNames {
				fmt.Fprintln(ts.Stdout(), name)
			}
			for _, ip := range csr.IPAddresses {
				fmt.Fprintln(ts.Stdout(), "IP", ip)
			}
		}
	}
}

package tlscertificates

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lintel/lintel/charm/interfaces/internal/wire"
)

const (
	requestsKey     = "certificate_signing_requests"
	certificatesKey = "certificates"
	errorsKey       = "request_errors"
)

type requestEntry struct {
	CSR string `json:"certificate_signing_request"`
	CA  bool   `json:"ca"` // never omitted: a v4 provider would ignore the whole databag
}

type certificateEntry struct {
	CSR         string   `json:"certificate_signing_request"`
	Certificate string   `json:"certificate"`
	CA          string   `json:"ca"`
	Chain       []string `json:"chain"`
	Revoked     bool     `json:"revoked,omitempty"`
}

type errorEntry struct {
	CSR   string      `json:"csr"`
	Error errorDetail `json:"error"`
}

type errorDetail struct {
	Code    Code   `json:"code"`
	Name    string `json:"name"`
	Message string `json:"message"`
	Reason  string `json:"reason,omitempty"`
}

// String leads with the code's name, which survives a clipped status.
func (d errorDetail) String() string {
	name := cmp.Or(codeNames[d.Code], fmt.Sprintf("error %d", d.Code))
	if text := strings.Trim(d.Message+": "+d.Reason, ": "); text != "" {
		return name + ": " + wire.Sentence(text)
	}
	return name
}

// Code is why a provider refuses a request.
type Code int

// The codes that the interface defines.
const (
	IPNotAllowed       Code = 101
	DomainNotAllowed   Code = 102
	WildcardNotAllowed Code = 103
	ServerNotAvailable Code = 201
	Other              Code = 999
)

var codeNames = map[Code]string{
	IPNotAllowed:       "IP_NOT_ALLOWED",
	DomainNotAllowed:   "DOMAIN_NOT_ALLOWED",
	WildcardNotAllowed: "WILDCARD_NOT_ALLOWED",
	ServerNotAvailable: "SERVER_NOT_AVAILABLE",
	Other:              "OTHER",
}

// encodeList returns JSON, or for no entries the empty value that deletes a key.
func encodeList[T any](entries []T) string {
	if len(entries) == 0 {
		return ""
	}
	return wire.Encode(entries)
}

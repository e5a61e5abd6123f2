package backendtest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Answer is what a client got. Seen is zero unless an upstream gave it.
type Answer struct {
	Code   int
	Header http.Header
	Seen   Seen
}

// Outcome is the upstream's name and the path that it got, or else the status code.
func (a Answer) Outcome() string {
	if a.Seen.Name == "" {
		return strconv.Itoa(a.Code)
	}
	return a.Seen.Name + " " + a.Seen.URI
}

// Split takes apart a target, which is a path with or without a host before it.
func Split(target string) (host, path string) {
	host, path, _ = strings.Cut(target, "/")
	return cmp.Or(host, "gateway.test"), "/" + path
}

// Ask writes the request by hand, as Go's client would tidy its path and headers.
func Ask(conn net.Conn, target string, headers ...string) (Answer, error) {
	host, path := Split(target)
	lines := append([]string{"GET " + path + " HTTP/1.1", "Host: " + host}, headers...)
	if _, err := io.WriteString(conn, strings.Join(lines, "\r\n")+"\r\n\r\n"); err != nil {
		return Answer{}, err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	a := Answer{Code: response.StatusCode, Header: response.Header}
	if response.Header.Get("Content-Type") == SeenType {
		err = json.NewDecoder(response.Body).Decode(&a.Seen)
	}
	return a, err
}

// Exchange is [Ask] for a request that must get an answer.
func Exchange(t *testing.T, conn net.Conn, target string, headers ...string) Answer {
	t.Helper()
	a, err := Ask(conn, target, headers...)
	require.NoError(t, err)
	return a
}

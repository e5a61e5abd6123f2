package sim

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
)

// maxSecretSize applies to each value and to their sum, after base64.
const maxSecretSize = 1_000_000

var (
	secretKey = regexp.MustCompile(`^[a-z](?:-?[a-z0-9]){2,}$`)
	secretURI = regexp.MustCompile(`^(?:secret:(?://[0-9a-f-]{36}/)?)?([0-9a-v]{20})$`)
)

// secretID returns the ID in a URI, which may also be the bare ID.
func secretID(uri string) (string, error) {
	match := secretURI.FindStringSubmatch(uri)
	if match == nil {
		return "", usagef("secret URI %q not valid", uri)
	}
	return match[1], nil
}

// decodeContent checks keys and sizes, and decodes the values of keys that end in "#base64".
func decodeContent(given map[string]string) (map[string]string, error) {
	content, total := map[string]string{}, 0
	for _, name := range sortedKeys(given) {
		key, encoded := strings.CutSuffix(name, "#base64")
		if !secretKey.MatchString(key) {
			return nil, usagef("key %q not valid", key)
		}
		value := given[name]
		if encoded {
			raw, err := base64.StdEncoding.DecodeString(value)
			if err != nil {
				return nil, usagef("base64 value for key %q not valid", key)
			}
			value = string(raw)
		}
		n := base64.StdEncoding.EncodedLen(len(value))
		if n > maxSecretSize {
			return nil, usagef("secret content for key %q too large: %d bytes", key, n)
		}
		content[key], total = value, total+n
	}
	if total > maxSecretSize {
		return nil, usagef("secret content too large: %d bytes", total)
	}
	return content, nil
}

func errSecretNotFound(ref string) error { return fmt.Errorf("secret %q not found", ref) }

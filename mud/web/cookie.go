package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
)

// Browsers share cookies among a host's ports, and a proxy may hide both the port
// and the path of a site. So the cookie is named after the page's own address,
// which comes with each form and WebSocket, and goes only to the page's path. A
// request for the page itself does not give that address. There, the site's cookie
// is the one that holds a login of this server's.

// mostCookies bounds the lookups that one request can cause.
const mostCookies = 32

// plainCookieName is how every name begins. It is the whole name for a client that gives no path.
func plainCookieName(r *http.Request) string {
	return strings.TrimSuffix("parlor-"+(&url.URL{Host: r.Host}).Port(), "-")
}

// sitePath returns the site's path in the browser's address bar, or "" if the request does not say.
func sitePath(r *http.Request) string { return r.URL.Query().Get("path") }

func checkSitePath(path string) error {
	cookie := http.Cookie{Name: "parlor", Path: path}
	if path != "" && (!strings.HasPrefix(path, "/") || cookie.Valid() != nil) {
		return fmt.Errorf("a cookie cannot be kept for the path %q", path)
	}
	return nil
}

// A visitor is a browser's login. The zero visitor is a stranger.
type visitor struct {
	token  token
	player mud.Player
	login  login
}

// visitorOf finds the request's login among its cookies.
func (d *door) visitorOf(r *http.Request) (visitor, error) {
	ours := slices.DeleteFunc(r.Cookies(), func(cookie *http.Cookie) bool {
		start, _, _ := strings.Cut(cookie.Name, ".")
		return start != plainCookieName(r)
	})
	var failure error
	for _, cookie := range ours[:min(len(ours), mostCookies)] {
		t := token(cookie.Value)
		player, login, err := d.logins.owner(t)
		if err == nil {
			return visitor{t, player, login}, nil
		}
		if !errors.Is(err, errLoggedOut) {
			failure = err
		}
	}
	return visitor{}, failure
}

// setCookie gives the browser the token next in place of held. A next of "" takes it away.
func (d *door) setCookie(w http.ResponseWriter, r *http.Request, held, next token) {
	plain, path := plainCookieName(r), sitePath(r)
	if path == "" {
		http.SetCookie(w, d.cookie(r, plain, "/", next))
		return
	}
	address := sha256.Sum256([]byte(r.Header.Get("Origin") + path))
	http.SetCookie(w, d.cookie(r, fmt.Sprintf("%s.%.6x", plain, address), path, next))
	// A plain cookie goes to every path. It is another server's unless it holds this login.
	if old, err := r.Cookie(plain); err == nil && token(old.Value) == held {
		http.SetCookie(w, d.cookie(r, plain, "/", ""))
	}
}

func (d *door) cookie(r *http.Request, name, path string, t token) *http.Cookie {
	cookie := &http.Cookie{
		Name: name, Value: string(t), Path: path, MaxAge: max(int(d.logins.life/time.Second), 1),
		// Lax, so that a link from elsewhere finds the player logged in. No GET changes anything.
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: d.origins.secure(r),
	}
	if t == "" {
		cookie.MaxAge = -1
	}
	return cookie
}

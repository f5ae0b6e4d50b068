package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"
)

// cookieName includes the port. Browsers share cookies among a host's ports, so
// two servers on one machine would otherwise log each other out.
func cookieName(r *http.Request) string {
	return strings.TrimSuffix("parlor-"+(&url.URL{Host: r.Host}).Port(), "-")
}

// tokenOf returns the request's token, or "".
func tokenOf(r *http.Request) token {
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return ""
	}
	return token(cookie.Value)
}

// setCookie gives the browser a token to keep or, for "", takes it away.
func (d *door) setCookie(w http.ResponseWriter, r *http.Request, t token) {
	cookie := &http.Cookie{
		Name: cookieName(r), Value: string(t), Path: "/", MaxAge: max(int(d.logins.life/time.Second), 1),
		// Lax, so that a link from elsewhere finds the player logged in. No GET changes anything.
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: d.origins.secure(r),
	}
	if t == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

package render

import (
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/internal/grapheme"
)

// lookalikes lists, for a piece of ASCII, the characters that it stands in for.
var lookalikes = [][2]string{
	{"a", "àáâãäåāăą"}, {"A", "ÀÁÂÃÄÅĀĂĄ"}, {"c", "çćč"}, {"C", "ÇĆČ"}, {"d", "ďđð"}, {"D", "ĎĐ"},
	{"e", "èéêëēėęě"}, {"E", "ÈÉÊËĒĖĘĚ"}, {"g", "ğ"}, {"i", "ìíîïīı"}, {"I", "ÌÍÎÏĪİ"},
	{"l", "ł"}, {"L", "Ł"}, {"n", "ñńň"}, {"N", "ÑŃŇ"}, {"o", "òóôõöøōő○"}, {"O", "ÒÓÔÕÖØŌŐ"},
	{"r", "ř"}, {"s", "śşš"}, {"S", "ŚŞŠ"}, {"t", "ť"}, {"u", "ùúûüūůű"}, {"U", "ÙÚÛÜŪŮŰ"},
	{"y", "ýÿ"}, {"z", "źżž"}, {"Z", "ŹŻŽ"}, {"ss", "ß"}, {"ae", "æ"}, {"AE", "Æ"}, {"oe", "œ"},
	{" ", "\u00a0\u2007\u2009\u202f\u3000"}, {"'", "‘’"}, {`"`, "“”«»"}, {"...", "…"}, {"x", "×"}, {"/", "÷"},
	{"-", "‐–—−─━╌┄"}, {"=", "═"}, {"|", "│┃║╎┆"}, {"+", "┌┐└┘├┤┬┴┼╭╮╯╰╔╗╚╝╠╣╦╩╬"},
	{".", "·"}, {"*", "•●★"}, {"#", "█■"}, {">", "→▶"}, {"<", "←◀"}, {"^", "↑▲"}, {"v", "↓▼"},
}

// foldToASCII replaces each character of clean text with a lookalike, or "?".
func foldToASCII(s string) string {
	var b strings.Builder
	for s != "" {
		cluster, _ := grapheme.First(s)
		s = s[len(cluster):]
		b.WriteString(lookalike(cluster))
	}
	return b.String()
}

func lookalike(cluster string) string {
	r, _ := utf8.DecodeRuneInString(cluster)
	if r < utf8.RuneSelf {
		return cluster[:1]
	}
	for _, pair := range lookalikes {
		if strings.ContainsRune(pair[1], r) {
			return pair[0]
		}
	}
	return "?"
}

func isPrintableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

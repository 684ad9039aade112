package spell

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWords(t *testing.T) {
	words := WordsOf("lastBakeURL")
	assert.Equal(t, Words{"last", "bake", "url"}, words)
	assert.True(t, words.Ends("uri url"))
	assert.False(t, words.Has("bak"))
	assert.Equal(t, []string{"free", "IPv4", "IPs"}, Split("freeIPv4IPs"))
	assert.True(t, Opposed(WordsOf("readyTrays"), WordsOf("notReadyTrays")))
	assert.Equal(t, []string{"replicas"}, Slips("replcias", []string{"replicas", "region"}))
}

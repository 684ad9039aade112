package convertors

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// moreThanAPage is past the 500 that kubectl asks for at once.
const moreThanAPage = 520

func TestAdviceAndExamplePrintEveryPage(t *testing.T) {
	t.Parallel()
	s := startServer(t, convertorsOf([]string{"advised", "nocontinue"}))
	var names []string
	for i := range moreThanAPage {
		name := fmt.Sprintf("n%03d", i)
		names = append(names, name)
		lamp := strings.NewReader(`{"apiVersion": "devices.example.com/v1", "kind": "Lamp", "metadata": {"name": "` + name + `"}}`)
		response, err := http.Post(s.url+"/apis/devices.example.com/v1/lamps", "application/json", lamp)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
	}
	s.create(t, "advised", names...)
	s.create(t, "nocontinue", names...)

	assert.Equal(t, names, s.printed(t, resourceOf("advised").String()))
	assert.Equal(t, names, s.printed(t, "lamps"))
	assert.Equal(t, names[:500], s.printed(t, resourceOf("nocontinue").String()))
}

func TestAdviceIsWhatIsServed(t *testing.T) {
	t.Parallel()
	var checked recorder
	group := newGroup(t, "", "studio", byDefault)
	colvettest.CheckStorage(&checked, colvettest.Storage{Groups: []any{group}})
	source, err := os.ReadFile("advised_test.go")
	require.NoError(t, err)

	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	_, method, found := strings.Cut(string(source), "func (convertor)")
	require.True(t, found)
	assert.Contains(t, words(checked.failures), words("func (convertor)"+method+"or add this exception"))
}

# Checks the repository's CRDs on several Kubernetes releases, and audits a live cluster.
name: nightly columns
on:
  schedule:
    - cron: 17 3 * * *
  workflow_dispatch:
permissions:
  contents: read
jobs:
  releases:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        kubernetes: [1.30.x, 1.32.x, 1.34.x]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - name: Fetch kube-apiserver and etcd
        env:
          RELEASE: ${{ matrix.kubernetes }}
        run: |
          assets=$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3 use "$RELEASE" -p path)
          echo "KUBEBUILDER_ASSETS=$assets" >>"$GITHUB_ENV"
      - uses: colvet/colvet@main
        with:
          args: |
            --plane=envtest
            --output=junit=colvet.xml
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: colvet-${{ matrix.kubernetes }}
          path: colvet.xml
  cluster:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Write the kubeconfig of the colvet service account
        env:
          CONTENT: ${{ secrets.COLVET_KUBECONFIG }}
        run: printf '%s' "$CONTENT" >"$RUNNER_TEMP/kubeconfig"
      - uses: colvet/colvet@main
        with:
          args: |
            --plane=cluster
            --kubeconfig=${{ runner.temp }}/kubeconfig
            --group=example.com
            --fail-on-skip

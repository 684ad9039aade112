# Checks the repository's CRDs on several Kubernetes releases, and shows what changed in a live cluster since last night.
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
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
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
        uses: actions/upload-artifact@v6
        with:
          name: colvet-${{ matrix.kubernetes }}
          path: colvet.xml
  cluster:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Write the kubeconfig of the colvet service account
        env:
          CONTENT: ${{ secrets.COLVET_KUBECONFIG }}
        run: printf '%s' "$CONTENT" >"$RUNNER_TEMP/kubeconfig"
      - uses: actions/cache/restore@v5
        with:
          path: last-night.json
          key: colvet-report-${{ github.run_id }}
          restore-keys: colvet-report-
      - name: Compare with last night
        uses: colvet/colvet@main
        with:
          base: last-night.json
          args: |
            --plane=cluster
            --kubeconfig=${{ runner.temp }}/kubeconfig
            --group=*.example.com
            --fail-on-skip
            --save=last-night.json
      # Tonight is tomorrow's base even if it failed, so each finding is reported once. To keep failing until it is
      # fixed, take the condition out.
      - if: always() && hashFiles('last-night.json') != ''
        uses: actions/cache/save@v5
        with:
          path: last-night.json
          key: colvet-report-${{ github.run_id }}

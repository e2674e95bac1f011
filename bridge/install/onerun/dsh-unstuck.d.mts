// The plugin, which onerun.go writes beside these scripts.
export * from '../../plugin/src/index.mjs'

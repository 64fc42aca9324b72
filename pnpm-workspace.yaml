packages:
  - apps/*
  - packages/*
  - bench

ignoredBuiltDependencies:
  - esbuild

# Undoes the silence that .npmrc asks of npm.
loglevel: info

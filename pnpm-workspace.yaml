packages:
  - apps/*
  - packages/*
  - bench

ignoredBuiltDependencies:
  - esbuild

/**
 * The job for `.gitlab-ci.yml`. `source` is what npm installs the command from: a git URL, or that of a tarball.
 * The token and the providers' keys reach it as the project's CI/CD variables.
 */
export function jobTemplate(options: { source?: string; stage?: string } = {}): string {
  const { source = "git+https://github.com/OWNER/demur.git#v1", stage = "test" } = options;
  return `demur:
  stage: ${JSON.stringify(stage)}
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # The Code Quality widget stays empty unless the target branch has a report too. There, the job writes an empty one.
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  # One run at a time on a merge request, so that nothing is paid for twice.
  resource_group: demur-$CI_MERGE_REQUEST_IID
  # Otherwise a new push could no longer cancel any job of the old pipeline.
  interruptible: true
  timeout: 40 minutes
  variables:
    DEMUR_SOURCE: ${JSON.stringify(source)}
    # demur fetches what it reads. It needs no clone, and nothing from other jobs or their defaults.
    GIT_STRATEGY: none
  needs: []
  cache: []
  services: []
  before_script: []
  after_script: []
  script:
    - if [ "$CI_PIPELINE_SOURCE" = push ]; then echo '[]' > gl-code-quality-report.json; exit 0; fi
    # A runner names this file where the server has a private authority.
    - export NODE_EXTRA_CA_CERTS="\${NODE_EXTRA_CA_CERTS:-$CI_SERVER_TLS_CA_FILE}"
    - npm install --global --allow-git=all --allow-remote=all "$DEMUR_SOURCE"
    - demur mr --publish --format codequality > gl-code-quality-report.json
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
`;
}

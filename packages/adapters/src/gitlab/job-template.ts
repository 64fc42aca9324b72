/**
 * The job for `.gitlab-ci.yml`. `source` is what npm installs the command from: a git URL, or that of a tarball.
 * The token and the providers' keys reach it as the project's CI/CD variables.
 */
export function jobTemplate(options: { source?: string } = {}): string {
  const { source = "git+https://github.com/OWNER/demur.git#v1" } = options;
  return `demur:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # One run at a time on a merge request, so that nothing is paid for twice.
  resource_group: demur-$CI_MERGE_REQUEST_IID
  timeout: 40 minutes
  variables:
    DEMUR_SOURCE: ${JSON.stringify(source)}
    # demur fetches what it reads. It needs no clone, and nothing from other jobs or their defaults.
    GIT_STRATEGY: none
  needs: []
  cache: []
  before_script: []
  after_script: []
  script:
    # A runner names this file where the server has a private authority.
    - export NODE_EXTRA_CA_CERTS="\${NODE_EXTRA_CA_CERTS:-$CI_SERVER_TLS_CA_FILE}"
    - npm install --global "$DEMUR_SOURCE"
    - demur mr --publish --format codequality > gl-code-quality-report.json
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
`;
}

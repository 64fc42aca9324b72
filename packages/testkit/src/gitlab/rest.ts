import type { ApiReply, ApiRequest } from "../api-server.js";
import type { HostedDiscussion, HostedMergeRequest, HostedNote } from "./merge-request.js";
import { isInDiff, type NotePosition } from "./positions.js";
import { takeQuickActions } from "./quick-actions.js";

/** What the server knows beyond the merge request. */
export interface Installation {
  mergeRequest: HostedMergeRequest;
  /** The ones before it, oldest first. */
  ended: HostedMergeRequest[];
  /** The project's page. */
  webUrl: string;
  /** Of every access token. */
  scopes: string[];
}

export function refusal(status: number, message: string): ApiReply {
  return { status, body: { message: `${status} ${message}` } };
}

const NOT_FOUND = refusal(404, "Not found");
const FORBIDDEN = refusal(403, "Forbidden");
const BAD_POSITION = refusal(400, `Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`);

/** `request.path` is beneath the project, where it concerns one. */
export function answerRest(
  { mergeRequest: newest, ended, webUrl, scopes }: Installation,
  request: ApiRequest,
): ApiReply {
  const { accounts } = newest;
  const { pathname, searchParams } = new URL(request.path, webUrl);
  const mergeRequest = ended.find(({ iid }) => `${pathname}/`.startsWith(`/merge_requests/${iid}/`)) ?? newest;
  const listing = (isListed: (each: HostedMergeRequest) => boolean): ApiReply => ({
    status: 200,
    headers: { "x-next-page": "" },
    body: [newest, ...ended.toReversed()].filter(isListed).map((each) => mergeRequestJson(each, webUrl)),
  });
  const commit = /^\/repository\/commits\/(\w+)\/merge_requests$/.exec(pathname)?.[1];
  if (commit) return listing((each) => each.refresh().head_sha === commit);
  const route = `${request.method} ${pathname.replace(`/merge_requests/${mergeRequest.iid}`, "/mr")}`;
  const [, general = route, id = ""] =
    /^(.*\/(?:members\/all|users|issues|notes|discussions)\/)(\w+)$/.exec(route) ?? [];
  if (request.method !== "GET" && !scopes.includes("api"))
    return { status: 403, body: { error: "insufficient_scope" } };

  switch (general) {
    case "GET /user":
      return { status: 200, body: accounts.named(request.login) };
    case "GET /users/":
      return { status: 200, body: accounts.withId(Number(id)) };
    case "GET /merge_requests":
      return listing(
        ({ sourceBranch, updatedAt }) =>
          sourceBranch === (searchParams.get("source_branch") ?? sourceBranch) &&
          updatedAt >= (searchParams.get("updated_after") ?? ""),
      );
    case "GET /personal_access_tokens/self":
      return { status: 200, body: { user_id: accounts.named(request.login).id, scopes, expires_at: null } };
    case "GET /members/all/": {
      const level = accounts.withId(Number(id))?.level;
      return level ? { status: 200, body: { access_level: level } } : NOT_FOUND;
    }
    case "GET /issues/": {
      const { title, body, confidential = false } = newest.issues.get(Number(id)) ?? {};
      return title ? { status: 200, body: { title, description: body, confidential } } : NOT_FOUND;
    }
    case "GET /mr":
      return { status: 200, body: mergeRequestJson(mergeRequest, webUrl) };
    case "GET /mr/discussions":
      return pageOfDiscussions(mergeRequest, searchParams);
    case "POST /mr/notes":
      return write(mergeRequest, request, (body) => mergeRequest.post(request.login, body).notes[0]);
    case "POST /mr/discussions":
      return startDiscussion(mergeRequest, request);
    case "PUT /mr/notes/":
      return editNote(mergeRequest, request, Number(id));
    case "PUT /mr/discussions/":
      return resolveDiscussion(mergeRequest, request, id);
    default:
      return NOT_FOUND;
  }
}

function mergeRequestJson(mergeRequest: HostedMergeRequest, webUrl: string): object {
  const { iid, title, description, state, draft, labels, projectId } = mergeRequest;
  const { base_sha, start_sha, head_sha } = mergeRequest.refresh();
  return {
    iid,
    title,
    description,
    state,
    draft,
    labels,
    author: userJson(mergeRequest, mergeRequest.author),
    source_branch: mergeRequest.sourceBranch,
    target_branch: mergeRequest.targetBranch,
    source_project_id: mergeRequest.sourceProjectId,
    target_project_id: projectId,
    updated_at: mergeRequest.updatedAt,
    merged_at: state === "merged" ? mergeRequest.updatedAt : null,
    closed_at: state === "closed" ? mergeRequest.updatedAt : null,
    sha: head_sha,
    diff_refs: mergeRequest.hasDiff ? { base_sha, start_sha, head_sha } : null,
    web_url: `${webUrl}/-/merge_requests/${iid}`,
  };
}

function pageOfDiscussions(mergeRequest: HostedMergeRequest, query: URLSearchParams): ApiReply {
  mergeRequest.refresh();
  const size = Math.min(Number(query.get("per_page") ?? 20), 100);
  const page = Number(query.get("page") ?? 1);
  const { discussions } = mergeRequest;
  const readable = discussions.slice((page - 1) * size, page * size).filter(({ hidden }) => !hidden);
  return {
    status: 200,
    headers: { "x-next-page": page * size < discussions.length ? String(page + 1) : "" },
    body: readable.map((discussion) => discussionJson(mergeRequest, discussion)),
  };
}

function startDiscussion(mergeRequest: HostedMergeRequest, request: ApiRequest): ApiReply {
  const position = request.body.position as NotePosition | undefined;
  if (position && !isInDiff(mergeRequest.repo, mergeRequest.refresh(), position)) return BAD_POSITION;
  return write(mergeRequest, request, (body) =>
    discussionJson(mergeRequest, mergeRequest.post(request.login, body, { lone: false, position })),
  );
}

function editNote(mergeRequest: HostedMergeRequest, request: ApiRequest, id: number): ApiReply {
  const note = mergeRequest.discussions.flatMap(({ notes }) => notes).find((each) => each.id === id);
  if (!note) return NOT_FOUND;
  if (note.author !== request.login && levelOf(mergeRequest, request) < 40) return FORBIDDEN;
  return write(mergeRequest, request, (body) => {
    mergeRequest.edit(note, request.login, body);
    return note;
  });
}

function resolveDiscussion(mergeRequest: HostedMergeRequest, request: ApiRequest, id: string): ApiReply {
  const discussion = mergeRequest.threads.find((each) => each.id === id);
  if (!discussion) return NOT_FOUND;
  if (request.login !== mergeRequest.author && levelOf(mergeRequest, request) < 30) return FORBIDDEN;
  mergeRequest.setResolved(discussion, request.body.resolved ? request.login : undefined);
  return { status: 200, body: discussionJson(mergeRequest, discussion) };
}

/** Runs the quick actions in the request's text, and stores what is left. */
function write(mergeRequest: HostedMergeRequest, request: ApiRequest, store: (body: string) => object): ApiReply {
  const { body, actions } = takeQuickActions(String(request.body.body));
  mergeRequest.quickActions.push(...actions);
  return body ? { status: request.method === "POST" ? 201 : 200, body: store(body) } : { status: 202, body: {} };
}

function levelOf({ accounts }: HostedMergeRequest, { login }: ApiRequest): number {
  return accounts.named(login).level ?? 0;
}

function discussionJson(mergeRequest: HostedMergeRequest, { id, lone, notes, resolved }: HostedDiscussion): object {
  const resolution = {
    resolved: resolved !== undefined,
    resolved_by: resolved ? userJson(mergeRequest, resolved.by) : null,
    resolved_at: resolved?.at ?? null,
  };
  const noteJson = (note: HostedNote): object => ({
    id: note.id,
    body: note.body,
    author: userJson(mergeRequest, note.author),
    created_at: note.createdAt,
    updated_at: note.updatedAt,
    system: note.system ?? false,
    ...(lone || note.system ? { resolvable: false } : { resolvable: true, ...resolution }),
  });
  return { id, individual_note: lone, notes: notes.map(noteJson) };
}

/** Inside other objects, a user does not say whether it is a bot. */
function userJson({ accounts }: HostedMergeRequest, username: string): object {
  return { id: accounts.named(username).id, username };
}

import { type HostedScene, type SceneBase, startHostedScene } from "../scene.js";
import type { HostedPull } from "./pull.js";
import { type LoopbackGitHub, startGitHub } from "./server.js";

export interface Scene extends Omit<HostedScene<LoopbackGitHub>, "host"> {
  github: LoopbackGitHub;
  pull: HostedPull;
}

export async function startScene(base: SceneBase = {}): Promise<Scene> {
  const { host, ...scene } = await startHostedScene(base, startGitHub);
  return { ...scene, github: host, pull: host.pull };
}

export { connectModels } from "./connect.js";

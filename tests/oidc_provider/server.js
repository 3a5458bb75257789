// A real OpenID Connect provider on a free loopback port. It takes the site's redirect address and
// prints its own. Any name signs in with any password, and a name with "teacher" in it is a teacher.
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;

const provider = new Provider(issuer, {
  clients: [{ client_id: "quiz", client_secret: "s3cret+/%", redirect_uris: [process.argv[2]] }],
  pkce: { required: () => true },
  claims: { profile: ["name", "groups"], email: ["email", "email_verified"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({
      sub,
      name: sub,
      groups: sub.includes("teacher") ? ["teachers"] : [],
      email: `${sub}@school.example`,
      email_verified: true,
    }),
  }),
});

// The provider's own pages would fetch a web font, and a browser would ask it for an icon.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
  if (context.path === "/favicon.ico") context.status = 204;
});

server.on("request", provider.callback());
console.log(`Listening on ${issuer}`);

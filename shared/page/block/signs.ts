/** How one kind of page that is served in place of another gives itself away. */
export interface Sign {
  kind: "blocked" | "missing" | "failing";
  what: string;
  /** All of a heading, or of one part of the title. */
  headline: RegExp;
  /** A sentence that few other short pages hold. */
  wording: RegExp;
  /** In an address, an id or a class. These are in English on sites of any language. */
  name: RegExp;
  /** The markup of a vendor or a site builder, which needs no other evidence. */
  markup?: RegExp;
}

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join("|"), "iu");
const whole = (...phrases: string[]): RegExp => new RegExp(`^(${phrases.join("|")})$`, "iu");
const named = (words: string): RegExp => new RegExp(`(?<![a-z\\d])(${words})(?![a-z\\d])`, "i");

const ERROR = "(http )?(errore?|erro|erreur|fehler|fout|fel|błąd|chyba|hata|virhe|ошибка|помилка|错误|エラー|오류)";
const status = (codes: string): string => `${ERROR} ?(${codes})|(${codes}) ?${ERROR}`;

export const CAPTCHA: Sign = {
  kind: "blocked",
  what: "a captcha or bot check",
  headline: whole(
    "just a moment|one more step|attention required|(security|robot|bot|human) (check|verification)|ddos-guard",
    "(re|h)?captcha( (check|required|challenge))?|are you (a )?(human|robot)|pardon our interruption",
  ),
  wording: anyOf(
    "\\b(verify(ing)?|confirm|prove|mak(e|ing) sure|checking)( that| if)? you('re| are) (a |not a )?(human|robot|bot)\\b",
    "\\bi('m| am) not a robot|checking (your browser|if the site connection)|unusual traffic from|press (&|and) hold to",
    "(complete|solve|enter) the (captcha|security check|characters you see)",
    "enable (javascript and cookies to continue|js and disable any ad)",
    "kein roboter|pas un robot|no (eres|soy) un robot|non (sei|sono) un robot|не робот|ロボットではありません|人机验证",
  ),
  name: named("(show)?captcha|bot-?check"),
  markup: /_cf_chl_opt|captcha-delivery\.com\/(captcha|c\.js)|id="(px-captcha|anubis_challenge)"|window\.gokuProps/,
};

export const LOGIN: Sign = {
  kind: "blocked",
  what: "a login form",
  headline: whole(
    "(please |member |user |staff )?(log|sign)[ -]?(in|on)( to .*| required)?|(your )?session (has )?expired",
    "anmeld(en|ung)|(se )?conne(xion|cter)|inicia(r)? sesión|acced(i|er)|entrar|inloggen|log(ga)? in|logowanie|giriş",
    "вход|войти|авторизация|ログイン|登录|登入|로그인",
  ),
  wording: anyOf(
    "session (has )?(expired|timed out|ended)|(log|sign)(ged|ed)? ?in to (continue|view|see|access|read)|password.protected",
    "sitzung ist abgelaufen|session a expiré|sesión ha (expirado|caducado)|sessione (è )?scaduta|сессия истекла",
  ),
  name: named("(log|sign)[-_]?(in|on)|sso|o?auth(orize)?|session/new|anmeld(en|ung)|connexion|inloggen|accedi"),
};

export const SIGNS: Sign[] = [
  CAPTCHA,
  {
    kind: "blocked",
    what: "a waiting room",
    headline: whole(
      "(virtual )?waiting room( powered by .*)?|queue-it|you('re| are) (now )?in (the |a )?(line|queue)",
      "(virtuelle[rs]? )?warte(raum|schlange)|file d'attente|sala de espera|cola virtual|wachtrij",
    ),
    wording: anyOf(
      "you('re| are) (now )?in (line|(the|a|our) (virtual )?(queue|waiting room))|your estimated wait time",
      "your (place|position|number) in (line|the queue)|sich (jetzt )?in der warteschlange|êtes dans la file d'attente",
    ),
    name: named("queue(-?it)?|waiting-?room"),
    markup: /data-queueit-tag|id="MainPart_(divProgressbar|lbQueueNumber)/,
  },
  {
    kind: "blocked",
    what: "a refusal",
    headline: whole(
      status("40[13]|429"),
      "((error )?(403|429) )?(forbidden|too many requests)|access (to this page has been )?denied|request (rejected|blocked)",
      "zugriff verweigert|accès (refusé|interdit)|acceso denegado|accesso negato|доступ (запрещ[её]н|ограничен)",
    ),
    wording: anyOf("you have been (blocked|rate.limited)|the requested url was rejected|incapsula incident id"),
    name: named("403|blocked|access-?denied"),
  },
  {
    kind: "missing",
    what: "that the page was not found",
    headline: whole(
      `404|${status("404|410")}`,
      "((error )?404 )?((page|file) )?not found|(th(is|at|e) )?page (can't|cannot|could not|couldn't) be found",
      "(404 )?(seite (wurde )?nicht gefunden|page (introuvable|non trouvée)|p[áa]gina (no encontrada|não encontrada|non trovata))",
      "(404 )?(pagina niet gevonden|nie znaleziono strony|sayfa bulunamadı|страница не найдена|ページが見つかりません|页面不存在)",
    ),
    wording: anyOf(
      "page (that )?you('re| are| were)? (looking for|requested) (does(n't| not) exist|(can|could|was) ?(no|n?')t (be )?found)",
      "we (can|could) ?(no|n?')t find (that|the|this) page|requested (url|page) .{0,80}was not found",
    ),
    name: named("404|(page-?)?not-?found"),
    markup: /<body[^<>]*\berror404\b|name="prerender-status-code" content="404"/,
  },
  {
    kind: "failing",
    what: "a maintenance page",
    headline: whole(
      "((this |our |the )?(web)?site |we('re| are) )?(is )?(currently |temporarily )?(down for|under|undergoing) (scheduled )?maintenance",
      "(web)?site maintenance|maintenance mode|we('ll| will) be (right )?back( soon| shortly)?|be right back",
      "wartungs(arbeiten|modus)|site en maintenance|maintenance en cours|(sit[ie]o? )?(en mantenimiento|em manutenção|in manutenzione)",
      "przerwa techniczna|(на сайте )?(ведутся )?технические работы|(ただいま)?メンテナンス中(です)?|(网站|系统)维护中",
    ),
    wording: anyOf(
      "\\b((web)?site is|we('re| are)) (currently |temporarily )?(down for|under|undergoing|performing( some)?) (scheduled )?maintenance",
      "briefly unavailable for scheduled maintenance",
    ),
    name: named("maintenance(-?(mode|page))?|offline"),
  },
  {
    kind: "failing",
    what: "an error page",
    headline: whole(
      status("50[0-4]"),
      "((error )?50\\d )?(internal server error|bad gateway|gateway time-?out|service (temporarily )?unavailable)",
      "(database|application|server) error|error establishing a database connection|something went wrong",
      "interner serverfehler|erreur interne du serveur|error interno del servidor|внутренняя ошибка сервера",
    ),
    wording: anyOf("there has been a critical error on this website|the website encountered an unexpected error"),
    name: named("50[0-4]|error(-?page)?"),
    markup: /<body id="error-page"/,
  },
];

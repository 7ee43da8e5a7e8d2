#lang racket/base
;; A bot for Clue with cards. Try it: deduce clue arena --game GAME "stdio:racket bot.rkt" random random

(require json racket/list racket/string)

;; Asks about cards that we have not seen, and accuses when only three are left.
(define (choose ask)
  (define shown (map (lambda (event) (hash-ref event 'shown #f)) (hash-ref ask 'events)))
  (define unseen (remove* (append (hash-ref ask 'hand) shown) (append* (hash-ref ask 'cards))))
  ;; A move to a room ends in "V)".
  (define (worth choice)
    (count (lambda (wish) (string-contains? choice wish)) (cons "V)" unseen)))
  (cond
    [(not (equal? (hash-ref ask 'prompt) "accuse")) (argmax worth (shuffle (hash-ref ask 'choices)))]
    [(= (length unseen) 3) (string-append "accuse " (string-join unseen ", "))]
    [else "pass"]))

(for ([line (in-lines)])
  (define message (string->jsexpr line))
  (when (equal? (hash-ref message 'type) "ask")
    (random-seed (hash-ref message 'seed)) ; So that a game can be played again.
    ;; Stdout is for answers alone. To debug, use eprintf.
    (displayln (jsexpr->string (choose message)))
    (flush-output)))

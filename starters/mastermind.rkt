#lang racket/base
;; A Mastermind solver. Try it: deduce mastermind arena "stdio:racket bot.rkt" knuth

(require json racket/list)

;; The correct and the misplaced pegs. A code is a list of digits.
(define (reply secret guess)
  (define correct (count char=? secret guess))
  (define (times color code)
    (count (lambda (peg) (char=? peg color)) code))
  (define shared
    (for/sum ([color (remove-duplicates guess)]) (min (times color secret) (times color guess))))
  (list correct (- shared correct)))

;; The first code that fits every reply so far. It knows only the usual replies, in counts.
(define (choose ask)
  (define (fits? code)
    (for/and ([row (hash-ref ask 'rows)])
      (equal? (reply code (string->list (hash-ref row 'guess)))
              (list (hash-ref row 'correct) (hash-ref row 'misplaced)))))
  (let extend ([code '()])
    (if (= (length code) (hash-ref ask 'pegs))
        (and (fits? code) (list->string code))
        (for/or ([digit (hash-ref ask 'digits)])
          (and (or (hash-ref ask 'repeats) (not (member digit code)))
               (extend (append code (list digit))))))))

(for ([line (in-lines)])
  (define message (string->jsexpr line))
  (when (equal? (hash-ref message 'type) "ask")
    ;; Stdout is for answers alone. To debug, use eprintf.
    (displayln (jsexpr->string (choose message)))
    (flush-output)))

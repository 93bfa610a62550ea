;;; Parses each document with org-element, and gives its prose and its structure.  -*- lexical-binding: t -*-
(require 'json)
(require 'org)
(require 'org-element)

(defun prose-of (node)
  (cond
   ((stringp node) node)
   ((null node) "")
   ((not (org-element-type node)) (mapconcat #'prose-of node ""))
   ((or (org-element-property :commentedp node) (org-element-property :results node)) " ")
   (t (let* ((type (org-element-type node))
             (is-within-words (memq type '(bold italic underline strike-through link)))
             (gap (if is-within-words "" " ")))
        (concat gap
                (pcase type
                  ('headline (prose-of (org-element-property :title node)))
                  ('item (prose-of (org-element-property :tag node)))
                  ('keyword (when (member (org-element-property :key node) '("TITLE" "SUBTITLE" "DESCRIPTION"))
                              (prose-of (org-element-parse-secondary-string
                                         (org-element-property :value node) (org-element-restriction 'keyword))))))
                gap
                (mapconcat (lambda (caption) (concat (prose-of (car caption)) " ")) (org-element-property :caption node) "")
                (prose-of (org-element-contents node))
                (if (and is-within-words (org-element-contents node) (zerop (org-element-property :post-blank node)))
                    ""
                  " "))))))

(defun shape-of (node)
  (format "%S" (cons (org-element-type node)
                     (mapcar (lambda (key) (org-element-property key node))
                             (if (eq (org-element-type node) 'keyword)
                                 '(:key)
                               '(:value :raw-link :level :todo-keyword :tags :commentedp :checkbox :label))))))

(let (line)
  (while (setq line (ignore-errors (read-from-minibuffer "")))
    (with-temp-buffer
      (insert (json-read-from-string line))
      (let ((org-inhibit-startup t) (inhibit-message t)) (org-mode))
      (let* ((tree (org-element-parse-buffer))
             (shapes (org-element-map tree (append org-element-all-elements org-element-all-objects) #'shape-of))
             (answer (json-encode `((prose . ,(prose-of tree)) (structure . ,(vconcat shapes))))))
        (send-string-to-terminal (concat (encode-coding-string answer 'utf-8) "\n"))))))
